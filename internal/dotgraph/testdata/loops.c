int f(int n){int s=0; for(int i=0;i<n;i++){ if(i&1) s+=i; } return s;}
void g(int x){ switch(x){case 1: f('"'); break; case 2: f(2);} for(;;) f(1); }
