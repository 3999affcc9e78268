// bundle.py writes this module as it links a page.

/** The translations of the page's messages, and the nouns with their cases. */
export const WORDS: {
  messages: Record<string, string[]>;
  nouns: Record<string, string>;
  declined: Record<string, Record<string, string>>;
};

/** An SVG document with a symbol `icon-NAME` for each icon. */
export const SPRITE: string;
