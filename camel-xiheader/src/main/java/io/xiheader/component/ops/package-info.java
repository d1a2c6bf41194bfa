/** What operators see through Camel: health checks, JMX, the dev console and meters. */
@NullMarked
package io.xiheader.component.ops;

import org.jspecify.annotations.NullMarked;
