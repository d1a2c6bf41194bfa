/** The durable priority queue: its stores, dispatcher, retries and operator functions. */
@NullMarked
package io.xiheader.queue;

import org.jspecify.annotations.NullMarked;
