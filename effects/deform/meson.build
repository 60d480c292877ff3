library_sources += files('deform.c', 'hand.c', 'programs.c')
library_sources += embed_text.process('deform_field.glsl', 'deform_model.vert', 'deform_sheet.vert')
kernel_sources += files('kernels.c')
