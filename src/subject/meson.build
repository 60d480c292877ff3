subject_deps = [internal_dep, io_dep, model_dep]
subject_sources = files(
  'command.c',
  'effect.c',
  'export.c',
  'footage.c',
  'meshless.c',
  'model.c',
  'music.c',
  'open.c',
  'request.c',
  'restyle.c',
  'shader.c',
  'shading.c',
  'slideshow.c',
  'subject.c',
  'twin.c',
  'uniforms.c',
  'units.c',
  'variables.c',
)
subject_sources += embed_text.process('lone_fragment.vert')

subject_dep = declare_dependency(
  link_with: static_library('subject', subject_sources, dependencies: subject_deps),
  dependencies: subject_deps,
)
