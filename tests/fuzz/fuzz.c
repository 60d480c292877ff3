#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_BLOCK = 16 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_one(data, size);
    return 0;
}

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

static void *allocate(void *user, size_t size)
{
    (void)user;
    return size <= LARGEST_BLOCK ? malloc(size) : NULL;
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

rst_context *fuzz_context(rst_isa isa, size_t bin_budget)
{
    const rst_context_desc desc = {.isa = isa,
                                   .threads = 1,
                                   .bin_budget = bin_budget,
                                   .allocate = allocate,
                                   .release = release};
    rst_context *context = NULL;
    REQUIRE(rst_context_create(&desc, &context) == RST_OK);
    return context;
}

rst_context *fuzz_lasting_context(void)
{
    static rst_context *context;
    if (!context)
        context = fuzz_context(RST_ISA_BEST, 0);
    return context;
}

rst_isa fuzz_other_isa(size_t choice)
{
    const rst_isa isa = (rst_isa)(RST_ISA_SCALAR + choice % (RST_ISA_AVX512 - RST_ISA_SCALAR));
    return isa != rst_context_isa(fuzz_lasting_context()) && rst_isa_available(isa)
               ? isa
               : RST_ISA_SCALAR;
}

bool fuzz_succeeded(const rst_context *context, rst_status status)
{
    REQUIRE(status <= RST_ERROR_SHADER);
    REQUIRE(status == RST_OK || strlen(rst_last_error(context)) > 0);
    return status == RST_OK;
}

char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    return memcpy(text, data, size);
}
