/* What the fuzz targets share. Each links either with libFuzzer or, as a test, with replay.c. */
#ifndef RASTRUM_TESTS_FUZZ_FUZZ_H
#define RASTRUM_TESTS_FUZZ_FUZZ_H

#include <rastrum/rastrum.h>

/* Each target defines this. It returns whether the product accepted the input. */
bool fuzz_one(const uint8_t *data, size_t size);

/* A broken promise is a finding, as a crash is. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/* Its allocator refuses blocks over 16 MB, so that wild sizes cost no time. */
rst_context *fuzz_context(rst_isa isa, size_t bin_budget);
/* One that serves every input. */
rst_context *fuzz_lasting_context(void);

/* An instruction set to compare the best one with. The choices cover all that run here. */
rst_isa fuzz_other_isa(size_t choice);

/* Whether a call succeeded. Requires that a failure has a known status and a message. */
bool fuzz_succeeded(const rst_context *context, rst_status status);

/* A copy with a NUL after it, to free. */
char *fuzz_text(const uint8_t *data, size_t size);

#endif
