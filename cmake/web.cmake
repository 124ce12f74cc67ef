# The flags of the web, for Emscripten. tools/package reads the first two settings as plain words, and compiles the
# libraries, Relief and the game with them.
#
# A game keeps its own loop because Asyncify suspends it between frames. That works in every browser, which JSPI does
# not, and it cannot be combined with WebAssembly's own exceptions.
set(RELIEF_WEB_OPTIMISATION -Os)
set(RELIEF_WEB_COMPILE_FLAGS -fexceptions)

# Asyncify doubles the size of each function that it must be able to suspend, and assumes that any indirect call may. No
# code of a game or of a reader runs beneath these. A template's name starts with its return type, so a pattern must not
# match a type that such code could return. Its brackets must balance.
set(RELIEF_WEB_NEVER_SUSPENDED
  "operator new*" "__cxa_*" "__cxxabiv1::*" "std::__2::__throw_*" "std::terminate*" "__clang_call_terminate"
  "std::__2::filesystem::__*" "std::__2::filesystem::path::*" "std::__2::locale::*" "std::__2::num_*"
  "std::__2::money_*" "std::__2::time_*" "std::__2::ios_base::*" "std::__2::basic_streambuf<*>*" "printf_core"
  "fmt::*" "*fmt::v*::detail::*" "pugi::impl::*" "*nlohmann::*::lexer<*>*" "*nlohmann::*::parser<*>*"
  "*nlohmann::*::serializer<*>*" "nlohmann::*::json_value::*" "nlohmann::*_error::create<*>*"
  "FT_*" "TT_*" "tt_*" "sfnt_*" "cff_*" "cf2_*" "T1_*" "t1_*" "cid_*" "bdf_*" "pcf_*" "png_*" "inflate*" "deflate*"
  "ft_*" "ps_*" "_bdf_*" "BDF_*" "FNT_*" "afm_*" "gray_*" "Render_*" "load_truetype_glyph" "Load_SBit_Png"
  "__floatscan" "vsscanf" "fmt_fp" "__strftime_l" "std::__2::__num_*" "std::__2::__money_*" "pugi::xml_document::*"
  "*nlohmann::*::json_sax_dom_callback_parser<*>::handle_value*" "nlohmann::*::json_sax_dom_callback_parser<*>::*"
  "relief::game::(anonymous namespace)::add*(pugi::xml_node*)" "relief::game::(anonymous namespace)::MotionFinder::*"
  "relief::game::(anonymous namespace)::findStrays(*)"
  "*::__push_back_slow_path<*>*" "*::__assign_with_size*" "*::__insert_with_size*" "*::__init_with_size*"
  "*::__do_rehash<*>*" "*::__append(*)" "*::__grow_by*" "void std::__2::__introsort*"
  "void std::__2::__stable_sort*" "void std::__2::__inplace_merge*" "*::__swap_out_circular_buffer(*)*"
  "std::__2::vector<*>::push_back*" "std::__2::vector<*>::reserve(*)" "*::~__split_buffer()" "*::__rehash<*>*"
  "*::__construct_at_end*" "std::__2::__exception_guard_exceptions<*>::*" "*std::__2::__scan_keyword*"
  "std::__2::_AllocatorDestroyRangeReverse<*>::*" "std::__2::filesystem::detail::*" "* relief::fail<*>*"
  "*nlohmann::*::detail::concat<*>*" "nlohmann::*::basic_json<*>::basic_json*" "nlohmann::*::basic_json<*>::operator*"
  "*nlohmann::*::json_sax_dom_parser<*>::handle_value*" "IsMacResource"
  # These parts of the readers report no progress, which is where a background load pauses.
  "relief::game::parseAseprite(*)*" "relief::game::translateTiledJson(*)*" "relief::game::placingOf(*)*"
  "relief::game::PaintStack::*" "relief::game::Source::*" "relief::game::XmlElement::*" "relief::game::decodeOgg(*)*"
  "relief::game::(anonymous namespace)::readView(*)*" "relief::game::(anonymous namespace)::Walker::*"
  "relief::detail::runParts(*)" "*relief::detail::forEachPart<*>*" "relief::TraceSpan::*"
  "relief::Error::*" "relief::log(*)" "reliefLoadGl*" "relief::render::FrameDrawer::runPasses(*)*"
  "relief::render::decodePng(*)*" "relief::render::cutIntoPieces(*)*" "relief::render::builtInShaders()"
  "relief::game::parseInputScript(*)*" "relief::game::comparePictures(*)*" "relief::game::decodeWav(*)*"
  "relief::game::parseNumber(*)" "relief::game::resampled(*)" "relief::game::raiseOverheadPatches(*)"
  "relief::game::World::scrollTo(*)" "relief::game::World::advance(*)" "std::__2::__next_prime(*)"
  "std::__2::unique_ptr<relief::render::*>::reset*" "relief::render::SlotMap<*>::*"
  "relief::render::AssetTable<*>::*" "relief::render::Renderer::State::frames()"
  # A level's text is read in one slice, unlike the files that it names.
  "relief::game::readAnimation(*)" "relief::game::readArt(*)" "relief::game::(anonymous namespace)::readFog(*)"
  "relief::game::(anonymous namespace)::readSun(*)" "std::__2::__function::__func<relief::game::readPost(*)*>*"
  "std::__2::__function::__func<relief::game::readEntity(*)*>*"
  "std::__2::__function::__func<relief::game::(anonymous namespace)::readMap(relief::game::JsonObject&)*>*"
  "std::__2::__function::__func<relief::game::readLevel(*)*>*"
  "std::__2::__function::__func<relief::game::readEnvironment(*)*>*")
foreach(scope gpu "(anonymous namespace)" ArtMeshDrawable ArtPolygon ArtShaper Assets Atlas Camera CameraRig
              CasterSurvey DepthBias DepthMeshes DepthTexels Device DrawContext EffectStore EmitterState EmitterStore
              Facets Glsl GpuAssets GpuAtlas ImageStore LayerCuller LightBins LightBuffers MeshLibrary MeshStore
              OcclusionClipper Overlay Planner PointDrawable PostPass Programs QuadDrawable RibbonCutter Scene SceneData
              ShaderTexts SpriteDrawable SpriteIndex SpriteStore StandIns SurfacePass TileCasters TileStore Typesetter
              UnsortedCards ArtCaster LightAtlas LightCache LightPlanner MeshCuller MeshList OcclusionPass
              ParticlePool Patch PatchBuilder Pose ProbeBlock ProbeField ProbeTable Relighter Repair
              SceneColors Scenery ShadowPass Skin SkinStore Variant Volume WaterOutline GlyphCache OverlayStore
              KeySorter PointSorter ParticleRing ScrollCache SplatCut SplatResidency SunCache SunFollower VisibleSet
              FacingSet FrameDrawer::SceneState SubmittedCrowd ShadowFootprints GroundMask SunlitFaces
              CasterCollector ViewConstants CloudStore)
  list(APPEND RELIEF_WEB_NEVER_SUSPENDED "relief::render::${scope}::*")
endforeach()
foreach(function FrameDrawer beginPasses prepareLight lit)
  list(APPEND RELIEF_WEB_NEVER_SUSPENDED "relief::render::FrameDrawer::${function}(*)")
endforeach()
foreach(function JsonObject::rows JsonObject::numbers JsonObject::colors JsonObject::texts MapBuilder::storeyOf
                 MapBuilder::knownOf MapBuilder::solidsOf MapBuilder::spriteOf)
  list(APPEND RELIEF_WEB_NEVER_SUSPENDED "relief::game::${function}(*)")
endforeach()
# These are the first letters of the renderer's free functions, but for those that decode, load, read and write files.
# Writing into the player's folder waits for the browser's database.
foreach(letter a b c e f h i m o p s t u v wi)
  list(APPEND RELIEF_WEB_NEVER_SUSPENDED "relief::render::${letter}*")
endforeach()
foreach(scope BoxTree ColliderData Colliders Hierarchy SaveFormat SaveReader SaveWriter Simulation)
  list(APPEND RELIEF_WEB_NEVER_SUSPENDED "relief::sim::${scope}::*")
endforeach()
# A game's code runs between the calls of the interface, and never beneath them.
foreach(scope Ui UiRouter Mixer Input WebInput)
  list(APPEND RELIEF_WEB_NEVER_SUSPENDED "relief::game::${scope}::*")
endforeach()

# Makes a program of a game into a page. ASSETS is its folder of assets, or empty. A game's own web/page.html takes the
# place of Relief's. tools/package calls this.
function(relief_web_program target assets)
  set(inputs "")
  set(preloads "")
  if(assets)
    if(NOT IS_DIRECTORY "${assets}")
      message(FATAL_ERROR "The folder of assets, ${assets}, does not exist.")
    endif()
    string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${assets}")
    file(GLOB_RECURSE inputs FOLLOW_SYMLINKS CONFIGURE_DEPENDS RELATIVE "${assets}" "${pattern}/*")
    list(FILTER inputs EXCLUDE REGEX "(^|/)\\.")
    foreach(name IN LISTS inputs)
      string(REPLACE @ @@ from "${assets}/${name}")
      string(REPLACE @ @@ to "/assets/${name}")
      string(REPLACE "\"" "\\\"" option "${from}@${to}")
      string(APPEND preloads "--preload-file \"${option}\"\n")
    endforeach()
    list(TRANSFORM inputs PREPEND ${assets}/)
  endif()
  set(suffixes .wasm)  # The page downloads the files that end so.
  if(inputs)
    list(APPEND suffixes .data)
  endif()

  set(page ${CMAKE_SOURCE_DIR}/web/page.html)
  if(NOT EXISTS ${page})
    set(page ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web_page.html)
  endif()
  set(made ${CMAKE_BINARY_DIR}/${target}-page)
  configure_file(${page} ${made}.html @ONLY)
  list(JOIN RELIEF_WEB_NEVER_SUSPENDED , never)
  file(CONFIGURE OUTPUT ${made}.rsp @ONLY CONTENT [["-sASYNCIFY_REMOVE=@never@"
@preloads@]])

  set_target_properties(${target} PROPERTIES SUFFIX .html)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../engine/game/src/platform/web/web_start.cpp)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${made}.html ${made}.rsp ${inputs})
  target_link_options(${target} PRIVATE
    -Oz --shell-file=${made}.html @${made}.rsp -Wno-version-check -sMINIFY_HTML=0 -sENVIRONMENT=web
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
    -sASYNCIFY -sASYNCIFY_STACK_SIZE=262144 -sSTACK_SIZE=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
    -sINVOKE_RUN=0 -Wl,--wrap=exit -sEXIT_RUNTIME -sFORCE_FILESYSTEM -lidbfs.js -sEXPORTED_RUNTIME_METHODS=FS,ENV)
endfunction()
