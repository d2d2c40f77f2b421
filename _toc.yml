format: jb-book
root: chapters/index
parts:
  - caption: Lessons
    chapters:
      - glob: chapters/0*
  - caption: Exercises
    chapters:
      - file: exercises/index
      - glob: exercises/[0-9]*
  - caption: Worked solutions
    chapters:
      - glob: solutions/*
  - caption: Look up
    chapters:
      - file: chapters/download
      - file: chapters/teaching
      - file: chapters/reference
