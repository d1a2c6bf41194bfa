// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Queries a channel's database. */
public final class DataBaseAccessor {
    private final Channel channel;

    DataBaseAccessor(Channel channel) {
        this.channel = channel;
    }

    public DataBaseResult execute(String sql) throws LookupException {
        try {
            return new Rows(MappingRun.current().lookups().query(channel.getChannelName(), sql));
        } catch (MappingException e) {
            throw new LookupException(e.getMessage(), e);
        }
    }

    /** Does nothing: the connection is the endpoint's. */
    public void close() throws LookupException {}

    private record Rows(List<Map<String, Object>> rows) implements DataBaseResult {
        @Override
        public Iterator<Map<String, Object>> getRows() {
            return rows.iterator();
        }
    }
}
