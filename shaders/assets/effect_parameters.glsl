// For each effect this file is replaced: see assets/effect_store.cpp.
