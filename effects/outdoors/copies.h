/* Many copies of one prop, as instances: their attributes, and the budget for their triangles. */
#ifndef RASTRUM_EFFECTS_OUTDOORS_COPIES_H
#define RASTRUM_EFFECTS_OUTDOORS_COPIES_H

#include "effects/effect.h"
#include "effects/outdoors/prop.h"
#include "raster/host.h"

/* Triangles over all copies: what a model is simplified to by default, and the hard limit. */
enum { TRIANGLES_DRAWN = 600000, TRIANGLES_EXPORTED = 8000000, TRIANGLE_LIMIT = 100000000 };
enum { MIN_DETAIL = 100, MAX_DETAIL = 10000000 };

/* clang-format off */
#define DETAIL_PARAMETER \
    "detail", "Most triangles in each copy of a model", INTEGER(2000), \
    RANGE(MIN_DETAIL, MAX_DETAIL), SLIDER(MIN_DETAIL, 10000), .flags = RST_PARAMETER_AUTOMATIC
/* clang-format on */

static inline void suggest_detail(effect_value *detail, effect_purpose purpose, double copies)
{
    const double budget = purpose == EFFECT_EXPORT ? TRIANGLES_EXPORTED : TRIANGLES_DRAWN;
    rst_value_suggest(detail, (uint32_t)real_max(budget / copies, MIN_DETAIL), 0, 0);
}

static inline rst_status check_copies(const prop *shape, uint32_t copies)
{
    const uint32_t triangles = shape->index_count / 3;
    if ((uint64_t)copies * triangles <= TRIANGLE_LIMIT)
        return RST_OK;
    return rst_fail(shape->context, RST_ERROR_LIMIT,
                    "%u copies of %u triangles are over the limit of %d triangles", copies,
                    triangles, TRIANGLE_LIMIT);
}

/* A field of an array of records, as an attribute. */
#define FLOAT_ATTRIBUTE(name, components, records, field)                                          \
    ((rst_attribute){name, components, &(records)->field, sizeof *(records), RST_COMPONENT_FLOAT32})
#define COLOR_ATTRIBUTE(name, records, field)                                                      \
    ((rst_attribute){name, 4, (records)->field, sizeof *(records), RST_COMPONENT_UNORM8})

static inline void describe_instances(scene_mesh *mesh, uint32_t count,
                                      const rst_attribute *attributes, uint32_t attribute_count)
{
    mesh->desc = (rst_mesh_desc){
        .vertex_count = count, .attributes = attributes, .attribute_count = attribute_count};
    mesh->revision++;
}

#endif
