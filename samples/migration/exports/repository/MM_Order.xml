<?xml version="1.0" encoding="UTF-8"?>
<xiObj xmlns="urn:sap-com:xi">
  <idInfo VID="1"><key typeID="XI_TRAFO"><elem>MM_Order</elem><elem>urn:example:erp</elem></key></idInfo>
  <generic><lnks>
    <lnkRole role="SOURCE_IFR_MESS" kpos="1"><lnk><key typeID="ifmmessage"><elem>Order</elem><elem>urn:example:orders</elem></key></lnk></lnkRole>
    <lnkRole role="TARGET_IFR_MESS" kpos="1"><lnk><key typeID="ifmmessage"><elem>SalesOrder</elem><elem>urn:example:erp</elem></key></lnk></lnkRole>
  </lnks></generic>
  <content>
    <XiTrafo><MetaData>
      <mappingtool xmlns="" version="XI7.1"><project version="XI7.1">
        <transformation>
          <brick type="Dst" path="/ns1:SalesOrder"><arg><brick type="Src" path="/ns0:Order"/></arg></brick>
          <brick type="Dst" path="/ns1:SalesOrder/Reference"><arg><brick type="Src" path="/ns0:Order/Number"/></arg></brick>
          <brick type="Dst" path="/ns1:SalesOrder/Plant"><arg>
            <brick type="Func" fns="dflt" fname="const">
              <bindings><param name="value"><value ext_bind="Plant"/></param></bindings>
            </brick>
          </arg></brick>
          <brick type="Dst" path="/ns1:SalesOrder/Country"><arg>
            <brick type="Func" fns="dflt" fname="valuemap">
              <arg><brick type="Src" path="/ns0:Order/Country"/></arg>
              <bindings>
                <param name="context"><value>http://sap.com/xi/XI</value></param>
                <param name="agency1"><value>SHOP</value></param>
                <param name="schema1"><value>Country</value></param>
                <param name="agency2"><value>ERP</value></param>
                <param name="schema2"><value>ISO</value></param>
                <param name="vmstrategy"><value>0</value></param>
                <param name="vmdefault"><value></value></param>
              </bindings>
            </brick>
          </arg></brick>
          <namespaces><properties>
            <property name="urn:example:orders">ns0</property>
            <property name="urn:example:erp">ns1</property>
          </properties></namespaces>
        </transformation>
      </project></mappingtool>
    </MetaData></XiTrafo>
  </content>
</xiObj>
