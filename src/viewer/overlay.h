/* Lays the interface out over the picture. What a small window has no room for is left out. */
#ifndef RASTRUM_VIEWER_OVERLAY_H
#define RASTRUM_VIEWER_OVERLAY_H

#include "src/viewer/controls.h"

/* `notice` may be empty. Errors and notices show even while the rest is hidden. */
void overlay_draw(canvas *page, controls *ui, const show *playing, bool hidden, const char *notice);

#endif
