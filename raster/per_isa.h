/* The stages are built once for each instruction set. This gives each copy of a function its own
 * symbol, so that the code can call it by its plain name. */
#ifndef RASTRUM_RASTER_PER_ISA_H
#define RASTRUM_RASTER_PER_ISA_H

#include "simd/simd.h"

#define rst_add_waiting RST_PER_ISA(rst_add_waiting)
#define rst_apply_math RST_PER_ISA(rst_apply_math)
#define rst_assemble RST_PER_ISA(rst_assemble)
#define rst_begin_vertices RST_PER_ISA(rst_begin_vertices)
#define rst_bin_primitives RST_PER_ISA(rst_bin_primitives)
#define rst_blend_bytes RST_PER_ISA(rst_blend_bytes)
#define rst_blend_floats RST_PER_ISA(rst_blend_floats)
#define rst_choose_vertices RST_PER_ISA(rst_choose_vertices)
#define rst_clip RST_PER_ISA(rst_clip)
#define rst_cover RST_PER_ISA(rst_cover)
#define rst_derivatives RST_PER_ISA(rst_derivatives)
#define rst_draw_tile RST_PER_ISA(rst_draw_tile)
#define rst_drop_hidden RST_PER_ISA(rst_drop_hidden)
#define rst_export_vertices RST_PER_ISA(rst_export_vertices)
#define rst_fetch_texels RST_PER_ISA(rst_fetch_texels)
#define rst_filter_bytes RST_PER_ISA(rst_filter_bytes)
#define rst_filter_floats RST_PER_ISA(rst_filter_floats)
#define rst_find_lods RST_PER_ISA(rst_find_lods)
#define rst_interpolate RST_PER_ISA(rst_interpolate)
#define rst_load_tile RST_PER_ISA(rst_load_tile)
#define rst_note_depth_writes RST_PER_ISA(rst_note_depth_writes)
#define rst_repeat_for_instances RST_PER_ISA(rst_repeat_for_instances)
#define rst_run_geometry RST_PER_ISA(rst_run_geometry)
#define rst_run_vertex_kernel RST_PER_ISA(rst_run_vertex_kernel)
#define rst_sample RST_PER_ISA(rst_sample)
#define rst_sample_rgba8 RST_PER_ISA(rst_sample_rgba8)
#define rst_set_up RST_PER_ISA(rst_set_up)
#define rst_shade_batch RST_PER_ISA(rst_shade_batch)
#define rst_shade_if_alone RST_PER_ISA(rst_shade_if_alone)
#define rst_shade_in_order RST_PER_ISA(rst_shade_in_order)
#define rst_shade_vertices RST_PER_ISA(rst_shade_vertices)
#define rst_shade_visible RST_PER_ISA(rst_shade_visible)
#define rst_shrink_row RST_PER_ISA(rst_shrink_row)
#define rst_store_tile RST_PER_ISA(rst_store_tile)
#define rst_take_entries RST_PER_ISA(rst_take_entries)
#define rst_test_late RST_PER_ISA(rst_test_late)
#define rst_test_visibility RST_PER_ISA(rst_test_visibility)

#endif
