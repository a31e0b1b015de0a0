export_sources += files('ortho-pdf-file.c', 'ortho-pdf-fonts.c', 'ortho-pdf.c')
