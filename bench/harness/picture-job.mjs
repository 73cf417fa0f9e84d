// The slow work on pictures, as a program, so that several cores can share it.
// Usage: node picture-job.mjs reduce FILE FACTOR RESULT, or node picture-job.mjs compare FILE REFERENCE
import { renameSync } from 'node:fs';
import { psnrDb, readPicture, reduce, writePicture } from './pictures.mjs';

const [job, file, ...rest] = process.argv.slice(2);
if (job === 'reduce') {
    const [factor, result] = rest;
    writePicture(`${result}.part`, reduce(readPicture(file), Number(factor)));
    renameSync(`${result}.part`, result);
} else {
    console.log(JSON.stringify({ psnr_db: psnrDb(readPicture(file), readPicture(rest[0])) }));
}
