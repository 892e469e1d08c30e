project:
  type: website
format:
  html:
    theme: cosmo
    toc: true
  commonmark: default
website:
  title: objdisc
metadata-files: [nbdev.yml]
