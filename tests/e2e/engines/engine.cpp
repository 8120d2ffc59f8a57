/* The stand-in's own dispatcher, which is compiled apart and not woven, as an engine's is. */
#include "UObject/UnrealType.h"

void AActor::ProcessEvent(UFunction *Function, void *Parms) { Function->Script(Parms); }
