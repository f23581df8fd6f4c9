\\ Prints main_job.txt:  gp -q -s 512M main_job.gp > main_job.txt
g = ffgen(Mod(1, 2) * (x^8192 + x^9 + x^5 + x^2 + 1), x);
printf("%#x\n", subst(((g^77 + g + 1)^(3^5000)).pol, x, 2));
quit;
