"""One implementation as a folder that stands alone, or as one that pqm4 builds.

`ingredients` asks the build what goes in, `flatten` names the files and mends their includes,
`standalone` and `pqm4` each lay out a folder in memory, and `writing` puts it on disk.
"""
