
uniform vec2 center, force;
uniform float suck, squeeze;
uniform int unfold;
uniform vec4 inverse_reach, follow; // left, below, right, above

vec2 displacement(vec2 rest)
{
    vec2 offset = rest - center;
    bvec2 before = lessThan(offset, vec2(0.0));
    vec2 share = offset * mix(inverse_reach.zw, inverse_reach.xy, before);
    vec2 bow = min(share * share, 1.0);
    vec2 edge = mix(follow.zw, follow.xy, before);

    vec2 sucked = offset * (1.0 - bow.yx) * (suck * edge);
    vec2 away = abs(unfold != 0 ? offset - sucked : offset);
    vec2 grip = 1.0 - away / max(squeeze * away + abs(force), 1e-30);
    vec2 arch = 1.0 - (1.0 - edge.yx) * bow.yx;
    return force * arch * grip - sucked;
}
