// A reader's progress, kept in their browser. The 1 in the key is the version of the format.

const key = (number) => `logitbook:1:exercise:${number}`;

export function load(number) {
  const fresh = {
    version: 0, // the numbers on show: 0 for the book's, or a practice variant
    typed: {}, // for each version, the text of each part
    checked: {}, // the same, as it was when last checked
    solved: [], // versions in which every part on the page has been right
    hints: 0, // how many have been opened
    notebook: false, // the reader says that the notebook's check passes
  };
  try {
    return { ...fresh, ...JSON.parse(localStorage.getItem(key(number))) };
  } catch {
    return fresh;
  }
}

/** False if the browser will not store anything. */
export function save(number, progress) {
  try {
    localStorage.setItem(key(number), JSON.stringify(progress));
    return true;
  } catch {
    return false;
  }
}

export const forget = (number) => localStorage.removeItem(key(number));
