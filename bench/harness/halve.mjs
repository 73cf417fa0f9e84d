// Halves pictures in place. Usage: node halve.mjs FILE.png...
import { readPicture, reduce, writePicture } from './pictures.mjs';

for (const file of process.argv.slice(2)) writePicture(file, reduce(readPicture(file), 2));
