#version 300 es
precision highp float;

uniform mat4 modelViewProjection;
uniform float thickness;
uniform float rounding;
in vec3 weights;
in float inset;
in float stretch;
in vec2 corner;
in vec2 back;
in vec2 ahead;

vec2 arm(vec2 half_side, float hand, out vec2 inward)
{
    float size = length(half_side);
    vec2 along = half_side / max(size, 1e-18);
    inward = hand * vec2(-along.y, along.x);
    return along * mix(min(rounding, size), size, stretch) + inward * inset * thickness;
}

void main()
{
    vec2 back_inward;
    vec2 ahead_inward;
    vec2 behind = arm(back, -1.0, back_inward);
    vec2 before = arm(ahead, 1.0, ahead_inward);
    float spread = max(dot(back_inward, ahead_inward) + 1.0, 0.4);
    vec2 mitre = (back_inward + ahead_inward) * (inset * thickness / spread);
    vec2 offset = mitre * weights.y + behind * weights.x + before * weights.z;
    gl_Position = modelViewProjection * vec4(corner + offset, 0.0, 1.0);
}
