# Reads `readelf --debug-dump=info` of the public headers, and writes one C statement for each
# struct, field and enumerator of ours. released.sh defines the macros.

# A struct may grow if the headers pass its size along, or if only the library makes it.
function may_grow(name) {
    return index(passed_with_size, "(" name ")") || name ~ /^rst_(batch|[a-z]*_info)$/
}

function end_struct() {
    if (field && !may_grow(owner))
        print "STRUCT(" owner ");"
    if (field)
        print "PADDING(" owner ", " field ", sizeof(" owner "));"
    owner = field = ""
}

/Abbrev Number/ { tag = $NF }

/DW_TAG_(structure|union)_type/ { end_struct() }

/DW_AT_name/ {
    if (tag == "(DW_TAG_structure_type)") {
        owner = $NF ~ /^rst_/ ? $NF : ""
    } else if (tag == "(DW_TAG_member)" && owner) {
        if (field)
            print "PADDING(" owner ", " field ", offsetof(" owner ", " $NF "));"
        field = $NF
        if (field != "reserved")
            print "FIELD(" owner ", " field ");"
    } else if (tag == "(DW_TAG_enumerator)" && $NF ~ /^RST_/) {
        print "VALUE(" $NF ");"
    }
}

END { end_struct() }
