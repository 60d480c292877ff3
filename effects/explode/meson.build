library_sources += files('blast.c', 'explode.c', 'pieces.c', 'programs.c', 'script.c', 'trails.c')
library_sources += embed_text.process('explode_chunks.vert', 'explode_tiles.vert')
kernel_sources += files('kernels.c')
