// frame.py writes this module as it links the page.
import type { Form, Puzzle } from "../types.js";

export const LESSONS: Record<Form, Puzzle & { line: string[] }>;
