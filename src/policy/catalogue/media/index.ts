import type { Family } from "../core/index.ts";
import { audioVideo } from "./audio-video.ts";
import { documents } from "./documents.ts";
import { forensics } from "./forensics.ts";
import { imageMagick } from "./imagemagick.ts";
import { images } from "./images.ts";
import { pdf } from "./pdf.ts";
import { sequences } from "./sequences.ts";
import { tables } from "./tables.ts";

export const mediaFamilies: Readonly<Record<string, Family>> = {
  "Audio and video": audioVideo,
  ImageMagick: imageMagick,
  "Images and diagrams": images,
  "PDF and OCR": pdf,
  "Documents and typesetting": documents,
  "Tables of data": tables,
  "Disk images and forensics": forensics,
  "DNA sequences": sequences,
};
