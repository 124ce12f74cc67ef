# These are the options of the sandbox's packages. A project that includes them shares its build of Relief.
set(RELIEF_WITH_SHAPING OFF)  # Its font has only Latin letters.
if(EMSCRIPTEN)  # A page can open only the sandbox's own files.
  foreach(part DRACO MESHOPT ZIP JPEG WEBP STB_IMAGE UTF8PROC OPUS FLAC)
    set(RELIEF_WITH_${part} OFF)
  endforeach()
endif()
