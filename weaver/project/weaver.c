#include "weaver/project/weaver.h"

#include "base/os/path.h"
#include "weaver/language/load/load.h"
#include "weaver/language/lower/hot.h"

bool weaver_load(Weaver *weaver) {
    if (weaver->aspects) return true;
    weaver->aspects = aspects_load(weaver->aspect_paths, weaver->spec_paths, &weaver->diagnostics);
    if (!weaver->aspects) return false;
    if (weaver->bake) weaver->aspects = aspects_bake(weaver->arena, weaver->aspects);
    if (weaver->hot) weaver->aspects = hot_aspects(weaver->arena, weaver->aspects, NULL);
    const char *first = path_real(weaver->arena, weaver->aspect_paths.items[0]);
    bool is_file = first && !path_is_folder(first);
    weaver->hints.aspects = is_file ? path_folder(weaver->arena, first) : first;
    return true;
}
