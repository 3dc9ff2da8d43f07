# Text functions for the other fragments.

empty :=
space := $(empty) $(empty)
tab := $(empty)	$(empty)
comma := ,

# $(call quote,TEXT): TEXT as one shell word.
quote = '$(subst ','\'',$1)'

# $(call same,A,B): non-empty if the two are equal, spacing apart.
same = $(and $(findstring <$(strip $1)>,<$(strip $2)>),$(findstring <$(strip $2)>,<$(strip $1)>))

# $(call require_plain_path,WHAT,PATH): stops if make or the shell would read PATH as syntax.
syntax_characters := $$ \# % : ; = * ? [ ] ( ) { } < > | & ' " ` \ $(comma)
syntax_in = $(strip $(word 2,$1) $(foreach char,$(syntax_characters),$(findstring $(char),$1)))
require_plain_path = $(if $(call syntax_in,$2), \
    $(error $1 "$2" holds a space or one of $(syntax_characters), which make cannot build with))
