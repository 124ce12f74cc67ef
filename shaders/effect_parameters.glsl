// For each effect this file is replaced: see scene/effect_store.cpp.
