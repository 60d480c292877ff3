/* Traffic runs along the edges of the diagram, and acute corners are closed gates. */
#ifndef RASTRUM_EFFECTS_FOAM_FLOW_H
#define RASTRUM_EFFECTS_FOAM_FLOW_H

#include "effects/foam/cells.h"

/* Enough for a junction of five cells; all but lattices have only junctions of three. */
enum { FOAM_MAX_EXITS = 4 };

/* One direction of an edge: a cell's side, run anticlockwise to the junction at its end. */
typedef struct foam_road {
    uint32_t next;    /* the cell's next side */
    uint32_t reverse; /* the same edge, as the neighbour's side */
    uint32_t exits[FOAM_MAX_EXITS];
    uint8_t exit_count;
    bool gated;      /* the corner between this road and `next` is acute */
    float share[2];  /* what each exit gets, in even and odd rounds */
    float traffic;   /* the flow, summed over the rounds */
    uint32_t visits; /* by walkers */
} foam_road;

typedef struct foam_network {
    uint32_t *first_road; /* by slot, and then the number of roads */
    foam_road *roads;
    uint32_t rounds; /* of the last run */
} foam_network;

typedef struct foam_traffic {
    uint32_t rounds;
    uint32_t walkers; /* from each road; 0: their expectation, which is the exact flow */
    uint32_t seed;
} foam_traffic;

bool rst_foam_network_allocate(rst_context *context, foam_network *network, uint32_t cells);
void rst_foam_network_release(rst_context *context, foam_network *network);

/* Puts a flow of 1 on every road, and follows it. */
void rst_foam_network_run(rst_context *context, foam_network *network, const foam_diagram *diagram,
                          foam_traffic traffic);
/* The sum of the weights of a cell's edges, each its mean flow over both ways and all rounds. */
float rst_foam_pressure(const foam_network *network, uint32_t slot);

#endif
