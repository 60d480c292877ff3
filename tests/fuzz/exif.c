/* What we read of a picture's file ourselves: its orientation, and the length of a JPEG's scans. */
#include "src/io/exif.h"
#include "src/io/jpeg_check.h"
#include "tests/fuzz/fuzz.h"

bool fuzz_one(const uint8_t *data, size_t size)
{
    const uint32_t orientation = io_exif_orientation(data, size);
    REQUIRE(orientation >= 1 && orientation <= 8);
    io_picture picture;
    io_error error;
    REQUIRE(io_picture_create(&picture, 3, 2, &error));
    REQUIRE(io_exif_apply(&picture, orientation, &error));
    REQUIRE(picture.width == (orientation <= 4 ? 3 : 2));
    io_picture_free(&picture);
    return !io_jpeg_is_cut_short((io_span){data, size}) && orientation != IO_EXIF_UPRIGHT;
}
