#version 300 es
precision highp float;

uniform mat4 modelViewProjection;
uniform float pixels;
in vec2 outline;
in vec2 site;
in float radius;
out vec2 from_site;
flat out float rim;

void main()
{
    gl_Position = modelViewProjection * vec4(site + outline * radius, 0.0, 1.0);
    from_site = outline * radius * pixels;
    rim = radius * pixels;
}
