import type { Cases } from "../core/index.ts";

export const cases: Cases = {
  "samtools view -H a.bam": ["read a.bam"],
  "samtools sort -@ 2 -o b.bam a.bam": ["read a.bam", "write b.bam"],
  "samtools index a.bam": ["read a.bam", "write a.bam.bai"],
  "samtools view -U rest.bam a.bam": ["unknown-option", "read rest.bam"],
  "bcftools view -i 'QUAL>20' a.vcf": ["read a.vcf"],
  "tabix -p vcf a.vcf.gz": ["read a.vcf.gz", "write a.vcf.gz.tbi"],
  "tabix a.vcf.gz chr1:1-9": ["read a.vcf.gz"],
  "seqtk seq -a a.fq": ["read a.fq"],
  "bwa mem -t 2 ref.fa a.fq": ["read ref.fa", "read a.fq"],
  "minimap2 -ax sr ref.fa a.fq -o a.sam": ["read ref.fa", "read a.fq", "write a.sam"],
  "oligotm -tp 1 ACGT": [],
  "samtools markdup -m s in.bam out.bam": ["read in.bam", "write out.bam"],
};
