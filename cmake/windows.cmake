# relief_windows_program(TARGET) gives a program what Windows reads from the .exe itself. Elsewhere it does nothing.
# - A manifest makes argv, fopen and std::filesystem use UTF-8, from Windows 10 version 1903.
# - Two exports ask a laptop's drivers for its discrete GPU.
# A program keeps its own manifest or exports, if its sources have them.
function(relief_windows_program target)
  get_target_property(is_done ${target} RELIEF_WINDOWS_PROGRAM)
  if(NOT WIN32 OR is_done)
    return()
  endif()
  set_target_properties(${target} PROPERTIES RELIEF_WINDOWS_PROGRAM TRUE)
  get_target_property(sources ${target} SOURCES)
  get_target_property(home ${target} SOURCE_DIR)
  set(own "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home})
    if(source MATCHES "\\.(c|cc|cpp|cxx|rc)$" AND EXISTS ${source})
      set(marks NvOptimusEnablement)
      if(source MATCHES "\\.rc$")
        set(marks "RT_MANIFEST|\\.manifest")
      endif()
      file(STRINGS ${source} lines REGEX "${marks}")
      string(APPEND own "${lines}")
    endif()
  endforeach()

  set(folder ${CMAKE_BINARY_DIR}/relief-windows)
  if(NOT own MATCHES "NvOptimusEnablement")
    file(CONFIGURE OUTPUT ${folder}/discrete_gpu.cpp CONTENT [[
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}
]])
    target_sources(${target} PRIVATE ${folder}/discrete_gpu.cpp)
  endif()
  if(NOT own MATCHES "RT_MANIFEST|\\.manifest")
    file(CONFIGURE OUTPUT ${folder}/utf8.manifest CONTENT [[
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <trustInfo xmlns="urn:schemas-microsoft-com:asm.v3">
    <security><requestedPrivileges><requestedExecutionLevel level="asInvoker" uiAccess="false"/></requestedPrivileges></security>
  </trustInfo>
  <application xmlns="urn:schemas-microsoft-com:asm.v3">
    <windowsSettings>
      <activeCodePage xmlns="http://schemas.microsoft.com/SMI/2019/WindowsSettings">UTF-8</activeCodePage>
      <longPathAware xmlns="http://schemas.microsoft.com/SMI/2016/WindowsSettings">true</longPathAware>
    </windowsSettings>
  </application>
</assembly>
]])
    if(MINGW)
      file(CONFIGURE OUTPUT ${folder}/utf8.rc CONTENT "1 24 \"utf8.manifest\"\n")
      target_sources(${target} PRIVATE ${folder}/utf8.rc)
    else()
      target_sources(${target} PRIVATE ${folder}/utf8.manifest)
    endif()
  endif()
endfunction()
