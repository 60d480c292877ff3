library_sources += files(
  'arena.c', 'conventions.c', 'diagnostics.c', 'link.c', 'shader.c', 'stages.c',

  'text/condition.c', 'text/directives.c', 'text/lexer.c', 'text/macros.c', 'text/number.c',

  'syntax/calls.c', 'syntax/declarations.c', 'syntax/expressions.c', 'syntax/functions.c',
  'syntax/interface.c', 'syntax/keywords.c', 'syntax/operators.c', 'syntax/parser.c',
  'syntax/signatures.c', 'syntax/specifiers.c', 'syntax/statements.c', 'syntax/survey.c',
  'syntax/types.c',

  'lower/execution.c', 'lower/library.c', 'lower/loops.c', 'lower/places.c', 'lower/textures.c',
  'lower/values.c',

  'ir/allocate.c', 'ir/analyse.c', 'ir/assemble.c', 'ir/build.c', 'ir/flow.c', 'ir/fuse.c',
  'ir/join.c', 'ir/loops.c', 'ir/schedule.c', 'ir/simplify.c',

  'machine/access.c', 'machine/control.c', 'machine/kernel.c', 'machine/listing.c',
  'machine/scalar.c',
)
kernel_sources += files('machine/rows.c')
