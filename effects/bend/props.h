/* The shapes of bend. Z is up, and a plant's root is at the origin. */
#ifndef RASTRUM_EFFECTS_BEND_PROPS_H
#define RASTRUM_EFFECTS_BEND_PROPS_H

#include "effects/outdoors/prop.h"

void rst_add_blade(prop *shape);
void rst_add_flower(prop *shape);
/* A unit sphere. */
void rst_add_ball(prop *shape);

#endif
