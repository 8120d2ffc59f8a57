#include "weaver/project/weaver.h"

#include "base/os/path.h"
#include "weaver/language/lower/hot.h"

bool weaver_load(Weaver *weaver, Resolver resolver) {
    if (weaver->aspects) return true;
    const char *first = path_real(weaver->arena, weaver->aspect_paths.items[0]);
    bool is_file = first && !path_is_folder(first);
    weaver->hints.aspects = is_file ? path_folder(weaver->arena, first) : first;
    weaver->aspects =
        aspects_load_from(weaver->aspect_paths, weaver->spec_paths, resolver, &weaver->diagnostics);
    if (!weaver->aspects || !aspects_are_resolved(weaver->aspects)) return weaver->aspects;
    if (weaver->bake) weaver->aspects = aspects_bake(weaver->arena, weaver->aspects);
    if (weaver->hot) weaver->aspects = hot_aspects(weaver->arena, weaver->aspects, NULL);
    return true;
}
