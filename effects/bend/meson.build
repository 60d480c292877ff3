library_sources += files('bend.c', 'meadow.c', 'programs.c', 'props.c')
library_sources += embed_text.process(
  'bend_ball.frag', 'bend_ball.vert', 'bend_item.frag', 'bend_item.vert',
)
kernel_sources += files('kernels.c')
