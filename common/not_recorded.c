// Each of memleak's commands exports this, and libmi.so stays idle where it finds it.
const char memleak_not_recorded = 1;
