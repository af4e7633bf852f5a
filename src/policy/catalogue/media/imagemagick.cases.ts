import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "magick -version": [],
  "convert -list format": [],
  "convert 'a.pdf[0]' -resize 50% +repage -annotate +5+5 Hi png32:b.png": ["read a.pdf", "write b.png"],
  "magick -size 9x9 xc:white -write ~/c.png null:": ["write ~/c.png"],
  "magick a.png -format %w info:": ["read a.png"],
  "convert label:@.env a.png": ["read .env", "write a.png"],
  "convert msl:job.xml a.png": ["unreadable", "write a.png"],
  "compare -metric AE a.png b.png null:": ["read a.png", "read b.png"],
  "identify -format '%w %h' a.png": ["read a.png"],
  "mogrify -strip -resize 50% a.png": ["edit a.png"],
  "mogrify -format jpg a.png": ["read a.png", "write a.jpg"],
  "gm mogrify -path out a.png": ["read a.png", "edit -r out"],
  "gm compare -file /etc/d.png a.png b.png": ["write /etc/d.png", "read a.png", "write b.png"],
  "gm time mogrify -output-directory /etc a.png": ["edit -r /etc", "read a.png"],
  "magick a.png -novel -write /etc/x.png b.png": ["read a.png", "write /etc/x.png", "write b.png"],
  "convert -limit memory 1GiB a.png -cdl .env b.png": ["read a.png", "read .env", "write b.png"],
};
