/* A zip archive of XML parts, read through libzip and Expat. Only a child process does this, and
 * its end frees the archive. Failures leave their cause in the draft. */
#ifndef RASTRUM_MODEL_IMPORT_ARCHIVE_H
#define RASTRUM_MODEL_IMPORT_ARCHIVE_H

#include "src/model/draft.h"

typedef struct archive archive;
typedef LIST(char) byte_list;

/* NULL on failure. */
archive *archive_open(draft *d, span file);
/* Finds a part's index, whatever the letter case and percent-encoding of its path. */
bool archive_locate(archive *self, const char *path, uint32_t *part);
bool archive_read(archive *self, uint32_t part, byte_list *bytes);

/* Called as each element starts. Names and values alternate in `attributes`, up to a NULL. */
typedef bool element_handler(void *user, const char *name, const char **attributes);
bool archive_parse(archive *self, uint32_t part, element_handler *handle, void *user);

#endif
