library_sources += files('demolition.c', 'flight.c', 'programs.c', 'props.c', 'wall.c')
library_sources += embed_text.process(
  'demolition_debris.frag', 'demolition_debris.vert', 'demolition_lake.glsl',
  'demolition_water.frag', 'demolition_water.vert',
)
kernel_sources += files('kernels.c')
