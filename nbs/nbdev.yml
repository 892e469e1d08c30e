project:
  output-dir: _docs

website:
  title: "objdisc"
  site-url: "/"
  description: "Find the objects in a folder of unlabelled images, group them into classes, and search by object."
  repo-branch: main
  repo-url: ""

format-links:
  - html
  - format: commonmark
    text: Markdown
