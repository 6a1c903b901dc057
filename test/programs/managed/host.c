// Embeds Mono to run an assembly, lets that take heap shots, and ends without shutting Mono down.
#include "preload/memleak.h"

#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/mono-config.h>

void take_shot(void)
{
    memleak_snapshot();
}

int main(int argc, char **argv)
{
    mono_config_parse(NULL);
    MonoDomain *domain = mono_jit_init(argv[1]);
    return mono_jit_exec(domain, mono_domain_assembly_open(domain, argv[1]), argc - 1, argv + 1);
}
