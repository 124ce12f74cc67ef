// A general program has every option as a uniform, and never takes these short cuts.
#ifdef GENERAL
#undef MASKED
#undef TWO_SLABS
#endif
