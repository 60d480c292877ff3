/* Texture functions. Only a sampler2D can be bound; the other kinds read opaque black. */
#include "src/glsl/lower/library.h"

/* A call, with all but its sampler worked out. */
typedef struct lookup {
    uint32_t form;
    detail how;
    ir *operands[6];
    uint32_t count;
} lookup;

static void add_coordinates(const builtin_call *call, lookup *made)
{
    builder *b = call->builder;
    ir *const *given = call->arguments[1];
    for (uint32_t k = 0; k < 2; k++) {
        ir *coordinate = given[k];
        if (made->form & TEXTURE_PROJECTED)
            coordinate = op2(b, OP_DIV, coordinate, given[call->types[1]->rows - 1]);
        made->operands[made->count++] =
            made->how.mode == RST_LOOKUP_AUTO ? for_quad(b, coordinate) : coordinate;
    }
}

/* After the coordinates, an ivec2 is the texel offset and all else is a level, bias or gradient. */
static lookup describe(uint32_t form, const builtin_call *call)
{
    lookup made = {.form = form, .how.words = {0}};
    if (form & TEXTURE_SIZE) {
        made.operands[0] = *call->arguments[1];
        return made;
    }
    made.how.mode = form & TEXTURE_FETCH      ? RST_LOOKUP_TEXEL
                    : form & TEXTURE_GRADIENT ? RST_LOOKUP_GRADIENT
                    : form & TEXTURE_LOD      ? RST_LOOKUP_LOD
                                              : RST_LOOKUP_AUTO;
    add_coordinates(call, &made);
    for (uint32_t i = 2; i < call->count; i++)
        for (uint32_t k = 0; k < call->types[i]->rows; k++)
            if (call->types[i] == rst_glsl_vector(BASE_INT, 2))
                made.how.offset[k] = (int32_t)call->arguments[i][k]->detail.bits;
            else
                made.operands[made.count++] = call->arguments[i][k];
    return made;
}

static void measure(builder *b, ir *level, uint32_t sampler, ir **out)
{
    ir *shift = op2(b, OP_UMIN, level, rst_ir_constant(b, 31));
    for (uint32_t axis = 0; axis < 2; axis++) {
        ir *size = rst_ir_pure(b, OP_TEXTURE_SIZE, (detail){.component = axis, .texture = sampler},
                               0, NULL);
        out[axis] = op2(b, OP_IMAX, op2(b, OP_SHR, size, shift), rst_ir_constant(b, 1));
    }
}

static void look_up(builder *b, lookup made, uint32_t sampler, ir **out)
{
    if (made.form & TEXTURE_SIZE) {
        measure(b, made.operands[0], sampler, out);
        return;
    }
    made.how.slot = (uint16_t)sampler;
    ir *sample = rst_ir_pure(b, OP_SAMPLE, made.how, made.count, made.operands);
    for (uint32_t k = 0; k < 4; k++)
        out[k] = rst_ir_pure(b, OP_RESULT, (detail){.component = k}, 1, &sample);
}

/* An array of samplers with a computed index tries each in turn. */
static void look_up_any(lowering *l, lookup made, ir *sampler, const data_type *type, ir **out)
{
    builder *b = &l->builder;
    const extent outer = rst_lower_open_scope(l);
    const place result = rst_lower_temporary(l, type);
    frame *block = rst_flow_open_block(b);
    for (uint32_t k = 0; k < l->sampler_count; k++) {
        frame *taken = rst_flow_open_if(b, op2(b, OP_IEQ, sampler, rst_ir_constant(b, k)));
        if (taken) {
            look_up(b, made, k, out);
            rst_lower_store(l, &result, out);
            rst_flow_close_if(b, taken, block);
        }
    }
    rst_flow_close_block(b, block);
    memcpy(out, rst_lower_load(l, &result), type->size * sizeof(ir *));
    rst_lower_close_scope(l, outer);
}

static void read_nothing(builder *b, uint32_t form, const data_type *sampler, ir **out)
{
    for (uint32_t k = 0; k < 3; k++)
        out[k] = rst_ir_constant(b, form & TEXTURE_SIZE ? 1 : 0);
    out[3] = rst_ir_constant(b, sampler->sampled == BASE_FLOAT ? float_bits(1) : 1);
}

void rst_lower_texture(lowering *l, uint32_t form, const builtin_call *call)
{
    const data_type *type =
        form & TEXTURE_SIZE ? rst_glsl_vector(BASE_INT, 2) : rst_glsl_vector(BASE_FLOAT, 4);
    ir *sampler = *call->arguments[0];
    if (call->types[0] != &rst_glsl_samplers[SAMPLER_2D])
        read_nothing(call->builder, form, call->types[0], call->result);
    else if (is_constant(sampler))
        look_up(call->builder, describe(form, call), sampler->detail.bits, call->result);
    else
        look_up_any(l, describe(form, call), sampler, type, call->result);
}

#define LOOKUP(form, rule) .texture = TEXTURE_PLAIN | (form), .rules = RULE_NOT_CONSTANT | (rule)
#define EXT_LOOKUP(form) LOOKUP(form, RULE_FRAGMENT), .extension = EXTENSION_TEXTURE_LOD

const builtin rst_lower_textures[] = {
    {"textureSize", "", ES3, LOOKUP(TEXTURE_SIZE, 0)},
    {"texture", "", ES3, LOOKUP(0, 0)},
    {"textureProj", "", ES3, LOOKUP(TEXTURE_PROJECTED, 0)},
    {"textureLod", "", ES3, LOOKUP(TEXTURE_LOD, 0)},
    {"textureOffset", "", ES3, LOOKUP(TEXTURE_OFFSET, 0)},
    {"texelFetch", "", ES3, LOOKUP(TEXTURE_FETCH, 0)},
    {"texelFetchOffset", "", ES3, LOOKUP(TEXTURE_FETCH | TEXTURE_OFFSET, 0)},
    {"textureProjOffset", "", ES3, LOOKUP(TEXTURE_PROJECTED | TEXTURE_OFFSET, 0)},
    {"textureLodOffset", "", ES3, LOOKUP(TEXTURE_LOD | TEXTURE_OFFSET, 0)},
    {"textureProjLod", "", ES3, LOOKUP(TEXTURE_PROJECTED | TEXTURE_LOD, 0)},
    {"textureProjLodOffset", "", ES3, LOOKUP(TEXTURE_PROJECTED | TEXTURE_LOD | TEXTURE_OFFSET, 0)},
    {"textureGrad", "", ES3, LOOKUP(TEXTURE_GRADIENT, 0)},
    {"textureGradOffset", "", ES3, LOOKUP(TEXTURE_GRADIENT | TEXTURE_OFFSET, 0)},
    {"textureProjGrad", "", ES3, LOOKUP(TEXTURE_PROJECTED | TEXTURE_GRADIENT, 0)},
    {"textureProjGradOffset", "", ES3,
     LOOKUP(TEXTURE_PROJECTED | TEXTURE_GRADIENT | TEXTURE_OFFSET, 0)},

    {"texture2D", "", ES1, LOOKUP(TEXTURE_ONLY_2D, 0)},
    {"texture2DProj", "", ES1, LOOKUP(TEXTURE_ONLY_2D | TEXTURE_PROJECTED, 0)},
    {"texture2DLod", "", ES1, LOOKUP(TEXTURE_ONLY_2D | TEXTURE_LOD, RULE_VERTEX)},
    {"texture2DProjLod", "", ES1,
     LOOKUP(TEXTURE_ONLY_2D | TEXTURE_PROJECTED | TEXTURE_LOD, RULE_VERTEX)},
    {"textureCube", "", ES1, LOOKUP(TEXTURE_ONLY_CUBE, 0)},
    {"textureCubeLod", "", ES1, LOOKUP(TEXTURE_ONLY_CUBE | TEXTURE_LOD, RULE_VERTEX)},
    {"texture2DLodEXT", "", 0, EXT_LOOKUP(TEXTURE_ONLY_2D | TEXTURE_LOD)},
    {"texture2DProjLodEXT", "", 0, EXT_LOOKUP(TEXTURE_ONLY_2D | TEXTURE_PROJECTED | TEXTURE_LOD)},
    {"textureCubeLodEXT", "", 0, EXT_LOOKUP(TEXTURE_ONLY_CUBE | TEXTURE_LOD)},
    {"texture2DGradEXT", "", 0, EXT_LOOKUP(TEXTURE_ONLY_2D | TEXTURE_GRADIENT)},
    {"texture2DProjGradEXT", "", 0,
     EXT_LOOKUP(TEXTURE_ONLY_2D | TEXTURE_PROJECTED | TEXTURE_GRADIENT)},
    {"textureCubeGradEXT", "", 0, EXT_LOOKUP(TEXTURE_ONLY_CUBE | TEXTURE_GRADIENT)},
    {NULL}};
