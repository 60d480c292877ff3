#include "src/model/studio/parameters.h"

#include "src/model/studio/kernels.h"
#include "src/model/up_axis.h"

static const char *const axes[] = {"x", "y", "z", "-x", "-y", "-z", NULL};
static const char *const images[] = {"color", "depth", "normal", NULL};

const rst_parameter studio_parameters[STUDIO_PARAMETERS] = {
    [STUDIO_AZIMUTH] = {AZIMUTH_PARAMETER(32)},
    [STUDIO_ELEVATION] = {ELEVATION_PARAMETER(22)},
    [STUDIO_FOV] = {"fov", "Field of view in degrees: how strong the perspective is", REAL(28),
                    RANGE(1, 120), SLIDER(5, 100)},
    [STUDIO_ORTHOGRAPHIC] = {"orthographic", "No perspective at all", SWITCH(0)},
    [STUDIO_UP] = {"up", "The model's axis that points up; by default, as is usual in its format",
                   CHOICE(axes, UP_Y), .flags = RST_PARAMETER_AUTOMATIC},
    [STUDIO_ZOOM] = {ZOOM_PARAMETER},
    [STUDIO_MARGIN] = {"margin", "Share of the picture left free on each side", REAL(0.05),
                       RANGE(0, 0.45), SLIDER(0, 0.25)},
    [STUDIO_PERIOD] = {"period", "Seconds for one turn; 0 stands still, and below 0 turns back",
                       REAL(6), RANGE(-1e6, 1e6), SLIDER(0, 30)},
    [STUDIO_STEADY] = {"steady", "Frame for a whole turn; by default, whenever the model turns",
                       SWITCH(0), .flags = RST_PARAMETER_AUTOMATIC},
    [STUDIO_COLOR] = {"color", "Colour of a plain model; once set, of any model",
                      COLOR(0.55, 0.69, 0.88, 1), .flags = RST_PARAMETER_AUTOMATIC},
    [STUDIO_WIREFRAME] = {"wireframe", "Only the triangles' edges", SWITCH(0)},
    [STUDIO_EDGES] = {"edges", "The triangles' edges over the surface", SWITCH(0)},
    [STUDIO_POINT_SIZE] = {"point_size", "Pixels across a point; by default, to suit their number",
                           REAL(2), RANGE(1, RST_MAX_POINT_SIZE), SLIDER(1, 20),
                           .flags = RST_PARAMETER_AUTOMATIC},
    [STUDIO_SHOW] = {"show", "The lit model, its depth (near is white) or its normals",
                     CHOICE(images, SHOW_COLOR)},
    [STUDIO_BACKGROUND] = {"background", "Colour behind the scene", COLOR(0.94, 0.945, 0.955, 0)},
};
