/** The priority resequencer as a Camel producer and consumer. */
@NullMarked
package io.xiheader.component.queue;

import org.jspecify.annotations.NullMarked;
