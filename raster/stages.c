/* This instruction set's table. */
#include "raster/pipeline.h"
#include "raster/sampling/sampling.h"

const stages RST_PER_ISA(rst_stages) = {
    .run_geometry = rst_run_geometry,
    .shade_vertices = rst_shade_vertices,
    .draw_tile = rst_draw_tile,
    .export_vertices = rst_export_vertices,
    .shrink_row = rst_shrink_row,
    .sample = rst_sample,
    .sample_rgba8 = rst_sample_rgba8,
    .derivatives = rst_derivatives,
    .math = rst_apply_math,
};
