format: jb-book
root: chapters/index
parts:
  - caption: Lessons
    chapters:
      - glob: chapters/0*
  - caption: Exercises
    chapters:
      - glob: exercises/*
  - caption: Worked solutions
    chapters:
      - glob: solutions/*
  - caption: Look up
    chapters:
      - file: chapters/download
      - file: chapters/reference
