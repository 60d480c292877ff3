library_sources += files('backdrop.c', 'programs.c', 'prop.c', 'simplify.c')
library_sources += embed_text.process(
  'outdoors.glsl', 'outdoors_backdrop.frag', 'outdoors_backdrop.vert', 'outdoors_textured.frag',
)
kernel_sources += files('kernels.c')
