# Sources made at build time, under generated/ in the current build folder.

# The OpenGL loader, as a struct of function pointers for each context.
function(relief_generate_glad source_variable)
  find_program(RELIEF_GLAD glad REQUIRED DOC "The glad 2 generator (Debian: python3-glad)")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  add_custom_command(OUTPUT ${folder}/src/gl.c ${folder}/include/glad/gl.h
    COMMAND ${RELIEF_GLAD} --api gl:core=4.3,gles2=3.0 --merge --out-path ${folder}
            --extensions GL_KHR_debug,GL_KHR_parallel_shader_compile,GL_ARB_clip_control,GL_EXT_color_buffer_float
            --reproducible --quiet c --mx
    COMMENT "Generating the OpenGL loader" VERBATIM)
  set_source_files_properties(${folder}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)
  set(${source_variable} ${folder}/src/gl.c PARENT_SCOPE)
endfunction()

# The files of shaders/, as a table of names and texts.
function(relief_embed_shaders header_variable)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/generated/include/shader_sources.hpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed_shaders.cmake)
  file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
  add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DHEADER=${header} -DNO_COMPUTE=${EMSCRIPTEN}
            -P ${script}
    DEPENDS ${shaders} ${script} COMMENT "Embedding the shaders" VERBATIM)
  set(${header_variable} ${header} PARENT_SCOPE)
endfunction()
