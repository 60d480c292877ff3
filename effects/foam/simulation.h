/* Dynamic foam, after Michel van de Gaer: discs push each other about, the acute corners of the
 * cells round them decide which discs grow, and so the cells change again. */
#ifndef RASTRUM_EFFECTS_FOAM_SIMULATION_H
#define RASTRUM_EFFECTS_FOAM_SIMULATION_H

#include "effects/foam/flow.h"
#include "effects/foam/start.h"

/* Together these keep two discs that touch well within half a torus of each other. */
enum { FOAM_MIN_CELLS = 64 };
#define FOAM_RADIUS_LIMIT 1.5

/* What makes a disc grow or shrink. */
typedef enum foam_drive {
    FOAM_DRIVE_NEIGHBOURS, /* the acute corners of the cells next to it */
    FOAM_DRIVE_OWN,        /* those of its own cell */
    FOAM_DRIVE_FLOW,       /* the traffic on its edges */
    FOAM_DRIVE_WALKERS     /* the same, by Monte Carlo */
} foam_drive;

typedef struct foam_rules {
    uint32_t count, seed;
    foam_start start;
    bool weighted; /* power cells, or else Voronoi cells */
    foam_drive drive;
    float table[4]; /* growth, -1 to 1, for 0, 1, 2 and more acute corners */
    uint32_t rounds, walkers;
    float rate, stiffness;
    float packing; /* the discs' area over the torus's; 0 leaves it free */
    float start_radius, min_radius, max_radius;
} foam_rules;

typedef struct foam_simulation {
    rst_context *context;
    foam_rules rules;
    uint64_t step;
    foam_sites sites;     /* with `step`, the whole state */
    foam_diagram diagram; /* of `sites` */
    foam_network network; /* only for the drives that follow traffic */
} foam_simulation;

/* Sets up step 0. A failure leaves nothing to release. */
rst_status rst_foam_begin(rst_context *context, const foam_rules *rules, foam_simulation *foam);
void rst_foam_release(foam_simulation *foam);

/* Resizes the discs by their cells, pushes them apart, and finds the cells again. */
void rst_foam_step(foam_simulation *foam);
/* Brings the diagram up to date, after `sites` were changed from outside. */
void rst_foam_survey(foam_simulation *foam);

#endif
