#version 300 es
precision highp float;

in vec2 dome;
flat in vec3 tint;
out vec4 pixel;

void main()
{
    vec2 lit = dome - vec2(-0.2, 0.25);
    vec2 glint = dome - vec2(-0.32, 0.4);
    float shade = max(1.0 - 0.15 * dot(lit, lit), 0.4);
    float spot = max(1.0 - 6.0 * dot(glint, glint), 0.0);
    pixel = vec4(mix(tint * shade, vec3(1.0), spot * spot * 0.6), 1.0);
}
