/* What a user can set in the studio. */
#ifndef RASTRUM_MODEL_STUDIO_PARAMETERS_H
#define RASTRUM_MODEL_STUDIO_PARAMETERS_H

#include "effects/parameters.h"

typedef enum studio_parameter {
    STUDIO_AZIMUTH,
    STUDIO_ELEVATION,
    STUDIO_FOV,
    STUDIO_ORTHOGRAPHIC,
    STUDIO_UP,
    STUDIO_ZOOM,
    STUDIO_MARGIN,
    STUDIO_PERIOD,
    STUDIO_STEADY,
    STUDIO_COLOR,
    STUDIO_WIREFRAME,
    STUDIO_EDGES,
    STUDIO_POINT_SIZE,
    STUDIO_SHOW,
    STUDIO_BACKGROUND,
    STUDIO_PARAMETERS
} studio_parameter;

extern const rst_parameter studio_parameters[STUDIO_PARAMETERS];

#endif
